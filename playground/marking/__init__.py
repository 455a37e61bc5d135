"""From an assignment and a class's files to a table of marks and a page of boundaries."""
