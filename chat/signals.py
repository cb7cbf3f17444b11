"""How the apps above `chat` hear of changes. A crash can lose any of these but `chat_deleting`."""

from django.dispatch import Signal

# chat_id. After the commit of a join or a leave; one for several people who were added together.
members_changed = Signal()

# user_id, own_choice (not an administrator's). After the commit.
history_setting_changed = Signal()

# user_id. After the commit of a change to their zone, hours, days off, status or `allow_urgent`.
availability_changed = Signal()

# chat. Inside the transaction, so a receiver can refuse by raising.
chat_deleting = Signal()

# chat_id. After the commit, just before the history is erased.
chat_deleted = Signal()
