"""Small widgets that know nothing of labs, scenes or the session."""
