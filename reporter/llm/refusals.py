from reporter.llm.transport import FilteredError as FilteredError
