"""Inside Job: one private deal of five rolls among friends, one of whom is cheating."""
