"""The screens around a match: choosing one, finding people, and looking back."""
