"""The grammar of typed times, in English and Russian.

`vocabulary` respells both languages in one set of terms. Each reader then takes its own terms out
of `Words`, and whatever no reader took is refused by name. So nothing is ever dropped.
"""
