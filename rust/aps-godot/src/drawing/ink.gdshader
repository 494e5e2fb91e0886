// Draws a debug sketch. A line's vertices are pushed apart here, so the line keeps its width on
// screen: NORMAL is the line's direction, and UV.x is how many pixels to push (0 for faces).
shader_type spatial;
render_mode unshaded, cull_disabled, depth_draw_never, fog_disabled, skip_vertex_transform;

uniform float opacity = 1.0;

void vertex() {
	VERTEX = (MODELVIEW_MATRIX * vec4(VERTEX, 1.0)).xyz;
	bool is_orthogonal = PROJECTION_MATRIX[3][3] > 0.5;
	vec3 sight = is_orthogonal ? vec3(0.0, 0.0, -1.0) : VERTEX;
	vec3 across = cross(mat3(MODELVIEW_MATRIX) * NORMAL, sight);
	float depth = is_orthogonal ? 1.0 : abs(VERTEX.z);
	float pixel = 2.0 * depth / (abs(PROJECTION_MATRIX[1][1]) * VIEWPORT_SIZE.y);
	VERTEX += across / max(length(across), 0.00001) * UV.x * pixel;
}

void fragment() {
	ALBEDO = OUTPUT_IS_SRGB ? COLOR.rgb : pow(COLOR.rgb, vec3(2.2));
	ALPHA = COLOR.a * opacity;
}
