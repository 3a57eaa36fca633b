// Runs Khronos's validator on each GLB in the folder given, and prints a line of JSON for each.
const fs = require("fs");
const path = require("path");
const validator = require("gltf-validator");

async function validateFolder(folder) {
  for (const entry of fs.readdirSync(folder, { withFileTypes: true })) {
    const file = path.join(folder, entry.name);
    if (entry.isDirectory()) {
      await validateFolder(file);
    } else if (file.endsWith(".glb")) {
      const report = await validator.validateBytes(new Uint8Array(fs.readFileSync(file)));
      const issues = report.issues.messages.filter((issue) => issue.severity <= 1);
      console.log(JSON.stringify({ file, errors: report.issues.numErrors, issues }));
    }
  }
}

validateFolder(process.argv[2]);
