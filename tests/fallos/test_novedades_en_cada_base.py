def test_lo_que_escribe_otro_proceso_llega_a_los_dos_nodos(banco):
    ana, luis = banco.pareja()
    for jugador in (ana, luis):
        jugador("novedades")
    banco.sql("UPDATE entrenadores_entrenador SET email = '' WHERE username = ?", luis.usuario)
    assert luis.evento("novedad")["temas"] == ["cuenta"]
    banco.sql("UPDATE sobres_tipodesobre SET precio = precio")
    for jugador in (ana, luis):
        assert jugador.evento("novedad")["temas"] == ["tienda"]
    luis(f"retar {ana.usuario}")
    assert ana.evento("novedad")["temas"] == ["cuenta"]
    luis("cancelar")
    assert ana.evento("novedad")["temas"] == ["cuenta"]
