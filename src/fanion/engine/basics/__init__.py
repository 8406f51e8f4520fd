"""What everything else is said with: messages, seats and audiences, events, the calendar, previews and refusals."""
