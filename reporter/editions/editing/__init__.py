"""What an editor does to an edition: approving, changing and correcting it. Start at `editor`."""
