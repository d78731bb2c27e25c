"""The shape of every reply and event, one module a subject. See docs/protocol.md.

The server builds these types, and the client and the painters read them. A `Firma` ties a
command's name to its reply, so mypy checks the command and its painter against the same type.
"""
