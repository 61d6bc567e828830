"""The doctor's desk: the queue, alerts, the doctor's word, the feed of notes, and what a clinic learns."""
