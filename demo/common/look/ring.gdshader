// A faintly filled circle, or a slice of one about -Z, on a plane two units wide.
shader_type spatial;
render_mode unshaded, depth_draw_never;

// Half the floor, so that a wide ring stops at the walls.
uniform vec2 room = vec2(11.0, 6.0);
uniform vec4 color : source_color;
uniform float half_angle = 3.1416;

varying vec2 local;
varying vec2 place;

void vertex() {
	local = VERTEX.xz;
	place = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xz;
}

void fragment() {
	float reach = length(local);
	float outline = 1.0 - smoothstep(1.5, 3.0, (1.0 - reach) / max(fwidth(reach), 0.0001));
	bool is_in_slice = reach < 1.0 && abs(atan(local.x, -local.y)) <= half_angle;
	bool is_drawn = is_in_slice && all(lessThan(abs(place), room));
	ALBEDO = color.rgb;
	ALPHA = is_drawn ? color.a * max(0.1 * reach * reach, 0.8 * outline) : 0.0;
}
