// A blade one unit tall about its middle. It leans east with the wind, and pales toward its tip.
shader_type spatial;
render_mode specular_disabled, world_vertex_coords;

uniform vec3 root_color : source_color;
uniform vec3 tip_color : source_color;
uniform float sway = 0.08;

varying float height;

void vertex() {
	height = VERTEX.y;
	VERTEX.x += height * height * (0.16 + sway * sin(1.7 * TIME - VERTEX.x + 0.6 * VERTEX.z));
	NORMAL = vec3(0.0, 1.0, 0.0);
}

void fragment() {
	ALBEDO = mix(root_color, tip_color, height);
}
