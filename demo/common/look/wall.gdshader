// A light top and a dark foot make a plain box read as a wall from above.
shader_type spatial;
render_mode specular_disabled;

uniform vec3 side_color : source_color;
uniform vec3 top_color : source_color;

varying float height;
varying float is_top;

void vertex() {
	height = (MODEL_MATRIX * vec4(VERTEX, 1.0)).y;
	is_top = step(0.5, NORMAL.y);
}

void fragment() {
	float shade = height < 0.22 ? 0.62 : 0.85 + 0.08 * height;
	ALBEDO = mix(side_color * shade, top_color, is_top);
}
