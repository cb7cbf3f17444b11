"""Each chat's history: a Redis list of records, numbered from 1 without gaps.

Where a function takes `reader_id` or `writer_id`, its script checks that person's access and
raises `Refused("denied")`; `chat.rooms.access.checked` explains that. SYSTEM skips the check.
"""

SYSTEM = 0
