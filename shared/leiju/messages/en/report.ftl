report-text-column-excluded = The column { $name } holds the texts. Leave it out, or allow quotes.
report-too-many-columns = Excel holds at most { $count } columns. Use assignments.csv.
