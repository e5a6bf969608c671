hail_add_layer(cook
    SOURCES
        actor_files.cpp assimp_scene.cpp block_texture.cpp cook.cpp footprint.cpp formation.cpp
        ground_painter.cpp height_map.cpp hover_fitting.cpp image.cpp index_layout.cpp landforms.cpp landscape.cpp
        mesh_patch.cpp model_import.cpp model_materials.cpp model_sources.cpp prop_scatter.cpp recipe.cpp roster.cpp
        sites.cpp staged_folder.cpp stages.cpp survey.cpp tile_baker.cpp
        gltf_document.cpp material_library.cpp model_mesh.cpp model_surfaces.cpp model_text.cpp model_textures.cpp
        plain_collada.cpp plain_gltf.cpp plain_obj.cpp plain_ply.cpp plain_stl.cpp ply_file.cpp
    USES core world platform
    PUBLIC glm::glm
    PRIVATE assimp::assimp meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json PkgConfig::stb
        pugixml::pugixml)
