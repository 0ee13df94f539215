from reporter.subscribers.lists import address_in as address_in
