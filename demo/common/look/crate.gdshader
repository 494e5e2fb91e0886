// Paints a frame, a brace and planks on each face of a BoxMesh.
shader_type spatial;
render_mode specular_disabled;

uniform vec3 color : source_color;

void fragment() {
	// A BoxMesh lays its faces out three by two.
	vec2 face = fract(UV * vec2(3.0, 2.0)) - 0.5;
	float frame = smoothstep(0.37, 0.39, max(abs(face.x), abs(face.y)));
	float brace = smoothstep(0.09, 0.07, abs(face.x - face.y));
	float plank = smoothstep(0.0, 0.12, abs(fract(face.y * 5.0) - 0.5));
	ALBEDO = color * mix(0.66 + 0.12 * plank, 1.0, max(frame, brace));
}
