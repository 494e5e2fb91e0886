// UV.x is the share of the range, UV.y runs from -1 to 1 across the cone, and the vertex colour
// is black behind low cover.
shader_type spatial;
render_mode unshaded, cull_disabled, depth_draw_never;

uniform vec3 color : source_color;
uniform float opacity = 1.0;

varying vec2 place;

void vertex() {
	place = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xz;
}

void fragment() {
	// It fades as vision does, but keeps an outline to show where it ends.
	float strength = (1.0 - UV.x * UV.x) * cos(UV.y * PI / 2.0);
	vec2 to_edge = (1.0 - abs(UV)) / max(fwidth(UV), 0.0001);
	float outline = 1.0 - smoothstep(1.0, 2.5, min(to_edge.x, to_edge.y));
	float stripe = smoothstep(0.3, 0.38, abs(fract((place.x + place.y) * 2.5) - 0.5));
	ALBEDO = color;
	ALPHA = opacity * max((0.1 + 0.36 * strength) * max(COLOR.r, stripe), 0.6 * outline);
}
