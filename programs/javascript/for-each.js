// Does forEach wait for an async callback?

const sleep = (ms) =>
  new Promise((wake) => setTimeout(wake, ms));

async function saveAll(files) {
  files.forEach(async (file) => {
    await sleep(10);
    console.log("saved", file);
  });
}

saveAll(["a.txt", "b.txt"]).then(() => {
  console.log("all saved");
});

// expect node exact busy outcomes: "all saved\nsaved a.txt\nsaved b.txt\n"
