// Arrowheads that drift along a plane's own +X.
shader_type spatial;
render_mode unshaded, depth_draw_never;

uniform vec3 color : source_color;

varying vec2 local;

void vertex() {
	local = VERTEX.xz;
}

void fragment() {
	vec2 cell = fract((local - vec2(2.0 * TIME, 0.0)) / 2.0) - 0.5;
	float arrow = smoothstep(0.04, 0.02, abs(cell.x + abs(cell.y))) * step(abs(cell.y), 0.14);
	ALBEDO = color;
	ALPHA = 0.05 + 0.35 * arrow;
}
