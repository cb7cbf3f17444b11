"""From the text of a message to HTML, in a bounded amount of work whatever it holds."""
