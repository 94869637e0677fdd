== TITLE

The question goes here.

*Solution.* It shows why.

*Answer:* not yet known.
