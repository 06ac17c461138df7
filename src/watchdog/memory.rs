//! The process's memory: how it is allocated, measured and given back.

use std::alloc::{GlobalAlloc, Layout, System};

use mimalloc::MiMalloc;

/// The smallest block that the system's allocator provides.
const LARGE: usize = 2 << 20;

/// The global allocator that suits a search.
///
/// Small blocks come from mimalloc, since a search copies many small states. Large ones come from the system, which can
/// grow them in place: copying a table of gigabytes would take seconds, and twice its memory.
pub struct Allocator;

// SAFETY: a block's size decides which allocator owns it, and callers must always give the size that it has.
unsafe impl GlobalAlloc for Allocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        unsafe { if layout.size() < LARGE { MiMalloc.alloc(layout) } else { System.alloc(layout) } }
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        unsafe { if layout.size() < LARGE { MiMalloc.alloc_zeroed(layout) } else { System.alloc_zeroed(layout) } }
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { if layout.size() < LARGE { MiMalloc.dealloc(block, layout) } else { System.dealloc(block, layout) } }
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        unsafe {
            match (layout.size() < LARGE, size < LARGE) {
                (true, true) => MiMalloc.realloc(block, layout, size),
                (false, false) => System.realloc(block, layout, size),
                _ => {
                    let moved = self.alloc(Layout::from_size_align_unchecked(size, layout.align()));
                    if !moved.is_null() {
                        moved.copy_from_nonoverlapping(block, size.min(layout.size()));
                        self.dealloc(block, layout);
                    }
                    moved
                }
            }
        }
    }
}

/// The bytes that the process has in memory, apart from its code.
#[cfg(target_os = "linux")]
pub fn held() -> usize {
    let text = std::fs::read_to_string("/proc/self/statm").unwrap_or_default();
    let mut pages = text.split(' ').skip(1).map(|field| field.parse::<usize>().unwrap_or(0));
    let (resident, from_files) = (pages.next().unwrap_or(0), pages.next().unwrap_or(0));
    resident.saturating_sub(from_files) * rustix::param::page_size()
}

/// The bytes that the process has in memory.
#[cfg(not(target_os = "linux"))]
pub fn held() -> usize {
    let (mut resident, no) = (0, std::ptr::null_mut());
    // SAFETY: it writes only through the pointers that are not null.
    unsafe { libmimalloc_sys::mi_process_info(no, no, no, &mut resident, no, no, no, no) };
    resident
}

/// Takes no more huge pages. They spare reading a program a quarter of its time, and cost a large search as much memory.
pub fn give_up_huge_pages() {
    // Nothing is lost if this fails.
    #[cfg(target_os = "linux")]
    let _ = rustix::thread::disable_transparent_huge_pages(true);
}

/// Keeps the allocator from giving its pages back one by one as the process ends, which takes a millisecond.
pub fn expect_the_end() {
    // SAFETY: any thread may set an option at any time.
    unsafe { libmimalloc_sys::mi_option_set(libmimalloc_sys::mi_option_purge_delay, -1) };
}

/// Gives the system the memory that has been freed, which the allocators would keep for a while.
pub fn release() {
    // SAFETY: any thread may call it at any time.
    unsafe { libmimalloc_sys::mi_collect(true) };
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        unsafe extern "C" {
            safe fn malloc_trim(spare: usize) -> std::ffi::c_int;
        }
        malloc_trim(0);
    }
}
