"""The checks behind `doctor` and the health page in admin."""
