kasuri_tests(exchange FOLDERS . USES kasuri_exchange)

# Tests that read every published file, or that start Tiled, are hidden from that quick run.
add_test(NAME exchange_published COMMAND exchange_tests "[published]")
set_tests_properties(exchange_published PROPERTIES LABELS slow)
