from reporter.llm.gateway import Budget as Budget
