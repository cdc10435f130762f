"""Cross-validation, and the validation and learning curves that any lab can show."""
