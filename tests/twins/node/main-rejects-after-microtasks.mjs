async function background() {
    for (let i = 0; i < 100; i++) await null;
    process.stdout.write("background");
}

async function main() {
    background();
    throw new Error("failed");
}

main();
