seed-unused = The seed { $name } is unused: no text fits it.
seed-missing-row = The seed { $name } names row { $row }, which is not clustered.
seed-too-many = There are { $seeds } seeds for { $clusters } clusters. Ask for more.
