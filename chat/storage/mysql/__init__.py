"""Django's MySQL backend, made to fail promptly. `config/stores.py` sets the deadlines."""
