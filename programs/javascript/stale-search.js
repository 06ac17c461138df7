// Can an old reply overwrite a newer one?

const sleep = (ms) =>
  new Promise((wake) => setTimeout(wake, ms));
let shown = "nothing";

async function search(query, pages) {
  for (let page = 0; page < pages; page++) {
    await sleep(20);
  }
  shown = query;
  console.log("reply for", query);
}

async function main() {
  const first = search("ca", 3);
  await sleep(100); // the user types on
  await Promise.all([first, search("cat", 1)]);
  console.log("showing", shown);
}

main();

// expect node exact outcomes: "reply for ca\nreply for cat\nshowing cat\n"
// expect node busy outcomes: "reply for cat\nreply for ca\nshowing ca\n",
//   "reply for ca\nreply for cat\nshowing cat\n"
