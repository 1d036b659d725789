assign-no-probabilities = The method { METHOD($method) } has no probability model. Use the scores, or the method fusion.
assign-cli-assigned = { $count } records; text from { $columns }. { $novel } fit no cluster well; { $unassigned } are unassigned.
assign-cli-command-help = Assign the texts of INPUT to the clusters of RUN, and flag those that fit none. Pass the same knowledge or encoder that the run used.
assign-cli-out-help = The file to write.
assign-cli-force-help = Replace an existing file.
