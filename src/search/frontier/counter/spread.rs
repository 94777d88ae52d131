use super::pairing::*; use super::ledger::Ledger; use crate::budget::Stop;
use std::sync::atomic::{AtomicU64,Ordering::Relaxed};
pub static STATS:[[[AtomicU64;4];32];16]=[const{[const{[const{AtomicU64::new(0)};4]};32]};16];
#[derive(Default)] pub struct Spreader;
impl Spreader{ pub fn partners<K:Kernel>(&mut self,k:K,ends:usize,[t,b]:[&[K::Pairing];2],w:&[u32],totals:&mut Vec<u64>,_l:&Ledger)->Result<(),Stop>{
 let s=&STATS[ends/2][(t.len()*b.len()).ilog2() as usize/2]; s[0].fetch_add(1,Relaxed); s[1].fetch_add(t.len().min(b.len()) as u64,Relaxed); s[2].fetch_add(t.len().max(b.len()) as u64,Relaxed); s[3].fetch_add((t.len()*b.len()) as u64,Relaxed);
 k.partners(ends,t,b,w,totals);Ok(())}}
