// One-metre tiles, so that ranges can be counted off the floor.
shader_type spatial;
render_mode specular_disabled;

uniform vec3 color : source_color;

varying vec2 place;

void vertex() {
	place = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xz;
}

void fragment() {
	vec2 to_seam = abs(fract(place + 0.5) - 0.5) / max(fwidth(place), 0.0001);
	float seam = 1.0 - min(min(to_seam.x, to_seam.y), 1.0);
	float checker = mod(floor(place.x) + floor(place.y), 2.0);
	ALBEDO = color * (1.0 + 0.04 * checker - 0.16 * seam);
}
