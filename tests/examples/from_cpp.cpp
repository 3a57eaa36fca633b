// The public header is also C++, and its functions link from there.
#include <dotxsi/dotxsi.h>

#include <memory>
#include <string>

int main()
{
    const std::string text = "xsi 0300txt 0032\n"
                             "SI_Model MDL-a { SI_Transform SRT-a { 1,1,1, 0,0,0, 4,5,6, } }";
    dotxsi_doc *parsed = nullptr;
    const dotxsi_scene *scene = nullptr;

    if (dotxsi_parse(text.data(), text.size(), nullptr, &parsed) != DOTXSI_OK)
        return 1;
    const std::unique_ptr<dotxsi_doc, decltype(&dotxsi_doc_free)> doc(parsed, dotxsi_doc_free);
    if (dotxsi_doc_scene(doc.get(), &scene) != DOTXSI_OK || scene->node_count != 1)
        return 1;
    return dotxsi_node_pose(scene, scene->nodes, nullptr, 1).world.m[13] == 5 ? 0 : 1;
}
