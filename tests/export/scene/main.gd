# Prints what make.mjs expects, from objects.txt and the export in the project's folder "any/where".
# Godot plays the animations, and its areas find the overlaps by their layers and masks.
extends SceneTree

const FOLDER = "res://any/where/"


func _initialize():
	# Godot's strings cannot hold a NUL.
	var text = FileAccess.get_file_as_string(FOLDER + "hitboxes.json").replace("\\u0000", "\\ufffd")
	var level = JSON.parse_string(text)
	var lines = FileAccess.get_file_as_string("res://objects.txt").split("\n", false)
	var types = {}
	for name in level.types:
		types[hex(name)] = level.types[name]

	var objects = []
	for line in lines.slice(1):
		var words = line.split(" ")
		var form = types[words[1]]
		for variant in form.variants:
			if words[0] in variant.objects:
				form = variant
		var object = load(FOLDER + form.scene).instantiate()
		object.set_meta("id", words[0])
		object.set_meta("velocity", Vector2(float(words[4]), float(words[5])))
		object.set_meta("start", Vector2(float(words[2]), float(words[3])))
		root.add_child(object)
		objects.append(object)
		print("name ", hex(object.get_meta("type")))
	for name in level.categories:
		print("name ", hex(name))

	# The players run for one step of each tick, and then wait while the physics catches up.
	var players = root.find_children("*", "AnimationPlayer", true, false)
	await physics_frame
	for tick in range(1, int(lines[0]) + 1):
		for object in objects:
			place(object, tick)
		for mode in [Node.PROCESS_MODE_INHERIT, Node.PROCESS_MODE_DISABLED, Node.PROCESS_MODE_DISABLED]:
			for player in players:
				player.process_mode = mode
			await physics_frame
		for object in objects:
			print_overlaps(level.collisions, object, tick)
	quit()


func hex(text):
	return text.to_utf8_buffer().hex_encode().replace("efbfbd", "00")


func place(object, tick):
	var velocity = object.get_meta("velocity")
	object.position = object.get_meta("start") + velocity * tick
	object.rotation_degrees = object.get_meta("spin") * tick
	if object.get_meta("face") and velocity != Vector2.ZERO:
		object.rotation += Vector2.UP.angle_to(velocity) - deg_to_rad(object.get_meta("front"))


func print_overlaps(rows, object, tick):
	for area in [object] + object.find_children("*", "Area2D"):
		for found in area.get_overlapping_areas():
			var other = found.owner if found.owner else found
			for row in rows.size():
				var looks = rows[row].who == area.get_meta("category")
				if other != object and looks and found.get_meta("category") in rows[row].hits:
					print("%d %d %s %s" % [tick, row, object.get_meta("id"), other.get_meta("id")])
