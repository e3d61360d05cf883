kasuri_tests(exchange FOLDERS . USES kasuri_exchange OPTIONAL published)
set_tests_properties(exchange_published PROPERTIES LABELS slow)
