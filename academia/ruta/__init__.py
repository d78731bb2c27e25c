"""The daily route: seven battles against rising rivals, the same for everyone."""
