#version 450 core
#extension GL_GOOGLE_include_directive : require

void main() {}
