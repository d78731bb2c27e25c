"""One daphne process serving as a node.

Importing this installs Twisted's reactor, which must happen before daphne installs its own.
"""

from pokebatalla.servidor import reactor

reactor.instalar()
