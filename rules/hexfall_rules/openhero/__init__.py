"""OpenHero: TICKs, a d20 to hit, HP and PR. A hex is a metre."""
