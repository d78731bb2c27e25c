from pokebatalla.entrada import main

main()
