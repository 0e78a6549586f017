"""Play at home: the children who are in no class, and the tables that they choose for themselves."""
