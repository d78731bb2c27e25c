// Whoever leaves the admin also leaves the game, if they signed in to it in this browser.

import { cuenta, salir } from "../nucleo/sesion.js";

if (cuenta()) salir();
