// Prints what a Vulkan driver compiles a fragment shader to, as a "name: value" line for each statistic.
//   pipeline_statistics VERTEX.spv FRAGMENT.spv [BINDING=buffer|texture]...
#include <fstream>
#include <iostream>
#include <span>
#include <vulkan/vulkan_raii.hpp>

namespace {

vk::raii::ShaderModule loadShader(const vk::raii::Device& device, const char* path) {
  std::ifstream file(path, std::ios::binary | std::ios::ate);
  if (!file) throw std::runtime_error(std::string("cannot read ") + path);
  std::vector<uint32_t> words(file.tellg() / sizeof(uint32_t));
  file.seekg(0).read(reinterpret_cast<char*>(words.data()),
                     static_cast<std::streamsize>(std::span(words).size_bytes()));
  return {device, {{}, words}};
}

vk::raii::Device openDevice(const vk::raii::Instance& instance) {
  const float priority = 1;
  const vk::DeviceQueueCreateInfo queue({}, 0, 1, &priority);
  const char* extension = VK_KHR_PIPELINE_EXECUTABLE_PROPERTIES_EXTENSION_NAME;
  const vk::PhysicalDevicePipelineExecutablePropertiesFeaturesKHR features(VK_TRUE);
  return {vk::raii::PhysicalDevices(instance).at(0),
          vk::DeviceCreateInfo({}, queue, {}, extension).setPNext(&features)};
}

vk::raii::DescriptorSetLayout layoutOf(const vk::raii::Device& device, std::span<char*> words) {
  std::vector<vk::DescriptorSetLayoutBinding> bindings;
  for (const std::string word : words) {
    const auto type = word.ends_with("=buffer") ? vk::DescriptorType::eUniformBuffer
                                                : vk::DescriptorType::eCombinedImageSampler;
    bindings.emplace_back(std::stoi(word), type, 1, vk::ShaderStageFlagBits::eFragment);
  }
  return {device, {{}, bindings}};
}

// For an 8-bit colour target with a depth buffer.
vk::raii::Pipeline compile(const vk::raii::Device& device, vk::ShaderModule vertex, vk::ShaderModule fragment,
                           vk::PipelineLayout layout) {
  const std::array<vk::PipelineShaderStageCreateInfo, 2> stages{
      {{{}, vk::ShaderStageFlagBits::eVertex, vertex, "main"},
       {{}, vk::ShaderStageFlagBits::eFragment, fragment, "main"}}};
  const vk::PipelineVertexInputStateCreateInfo inputs;
  const vk::PipelineInputAssemblyStateCreateInfo assembly({}, vk::PrimitiveTopology::eTriangleList);
  const vk::Viewport viewport(0, 0, 64, 64, 0, 1);
  const vk::Rect2D scissor({0, 0}, {64, 64});
  const vk::PipelineViewportStateCreateInfo viewports({}, viewport, scissor);
  const auto raster = vk::PipelineRasterizationStateCreateInfo().setLineWidth(1);
  const vk::PipelineMultisampleStateCreateInfo samples;
  const vk::PipelineDepthStencilStateCreateInfo depth({}, VK_TRUE, VK_TRUE, vk::CompareOp::eLess);
  const auto channels =
      vk::PipelineColorBlendAttachmentState().setColorWriteMask(vk::ColorComponentFlags(15));
  const auto blending = vk::PipelineColorBlendStateCreateInfo().setAttachments(channels);
  const vk::Format color = vk::Format::eR8G8B8A8Unorm;
  const vk::PipelineRenderingCreateInfo targets(0, color, vk::Format::eD32Sfloat);
  return {device, nullptr,
          vk::GraphicsPipelineCreateInfo(vk::PipelineCreateFlagBits::eCaptureStatisticsKHR, stages, &inputs,
                                         &assembly, nullptr, &viewports, &raster, &samples, &depth, &blending,
                                         nullptr, layout)
              .setPNext(&targets)};
}

void printStatistics(std::span<char*> arguments) {
  const vk::raii::Context context;
  const vk::ApplicationInfo application("impostor", 0, nullptr, 0, VK_API_VERSION_1_3);
  const vk::raii::Instance instance(context, vk::InstanceCreateInfo({}, &application));
  const vk::raii::Device device = openDevice(instance);
  const vk::raii::DescriptorSetLayout set = layoutOf(device, arguments.subspan(3));
  const vk::raii::PipelineLayout layout(device, {{}, *set});
  const vk::raii::Pipeline pipeline =
      compile(device, *loadShader(device, arguments[1]), *loadShader(device, arguments[2]), *layout);
  for (uint32_t index = 0; const auto& part : device.getPipelineExecutablePropertiesKHR({*pipeline})) {
    for (const auto& statistic : device.getPipelineExecutableStatisticsKHR({*pipeline, index++})) {
      if (part.stages & vk::ShaderStageFlagBits::eFragment)
        std::cout << statistic.name.data() << ": " << statistic.value.u64 << "\n";
    }
  }
}

}  // namespace

int main(int count, char** arguments) try {
  if (count < 3) throw std::runtime_error("name a vertex and a fragment shader, in SPIR-V");
  printStatistics({arguments, static_cast<size_t>(count)});
} catch (const std::exception& error) {
  std::cerr << "pipeline_statistics: " << error.what() << "\n";
  return 1;
}
