"""The pen and the highlighter. Ink lies over the window, and is no part of the document."""
