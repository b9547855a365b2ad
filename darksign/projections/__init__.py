"""Views of the history. Each is a pure fold, rebuilt on demand; none stores anything."""
