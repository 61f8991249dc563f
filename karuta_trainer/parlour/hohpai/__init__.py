"""Ho-Hpai, also called Tok: a Korean rummy played with Chinese dominoes."""
