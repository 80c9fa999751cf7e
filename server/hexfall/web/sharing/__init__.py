"""How other machines reach this server: the local network, a tunnel or a lasting address."""
