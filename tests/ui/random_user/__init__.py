"""A seeded random user, who acts on the real window and checks it after every action."""
