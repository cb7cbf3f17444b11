"""The processes behind `serve`: web workers, delivery and the periodic jobs."""
