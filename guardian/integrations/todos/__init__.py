"""To-dos in the files of other programs: Todoist's CSV in, and iCalendar in and out."""
