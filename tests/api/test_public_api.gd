extends "res://tests/support/scenario.gd"
## Holds the addon to public_api.txt: a game that works today must work after an update.

const Listing := preload("res://tests/api/listing.gd")


func test_nothing_has_gone_or_changed():
	var broken := Listing.only_in(Listing.promised(), Listing.current())
	check(broken.is_empty(), "games may rely on these, so put them back:\n" + "\n".join(broken))


func test_everything_new_is_listed():
	var added := Listing.only_in(Listing.current(), Listing.promised())
	check(added.is_empty(), "run `cargo xtask api` to promise these:\n" + "\n".join(added))


## Node properties come last, where the group before them would take them in and fold them away.
func test_no_node_property_hides_in_another_group():
	for type in Array(ClassDB.get_class_list()).filter(func(it): return it.begins_with("APS")):
		var group := ""
		for property in ClassDB.class_get_property_list(type, true):
			if property.usage & PROPERTY_USAGE_GROUP:
				group = property.name
			elif property.hint == PROPERTY_HINT_NODE_TYPE:
				check(
					group in ["", "Identity", "Eyes"],
					"%s.%s is in %s" % [type, property.name, group]
				)
