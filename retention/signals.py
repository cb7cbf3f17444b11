"""How the apps above `retention` hear of pruning."""

from django.dispatch import Signal

# chat_ids. After each batch, whether or not it removed anything, so a crash only delays it.
pruned = Signal()
