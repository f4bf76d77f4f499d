# Turns a value of CMAKE_CUDA_ARCHITECTURES, which may be a parent project's, into the GPUs to build
# for. Those before Turing are dropped, and Turing's PTX stands in for theirs. With none left, it is
# this machine's, or Hopper plus PTX.
function(cudpp_choose_architectures result wanted)
  if(wanted MATCHES "^all(-major)?$")
    # The only PTX below Blackwell is Turing's, so any GPU can be made to run the oldest path.
    set(wanted 75 80-real 86-real 89-real 90-real 100-real 120)
  endif()
  set(supported "^(75|[89][0-9]|[1-9][0-9][0-9])[af]?(-real|-virtual)?$")
  set(older_ptx ${wanted})
  list(FILTER older_ptx INCLUDE REGEX "^([1-6][0-9]|7[0-4])(-virtual)?$")
  list(FILTER wanted INCLUDE REGEX ${supported})
  if(NOT wanted)
    execute_process(COMMAND nvidia-smi --query-gpu=compute_cap --format=csv,noheader
      OUTPUT_VARIABLE local_gpus ERROR_QUIET)
    string(REPLACE "." "" local_gpus "${local_gpus}")
    string(REPLACE "\n" ";" wanted "${local_gpus}")
    list(FILTER wanted INCLUDE REGEX ${supported})
    list(REMOVE_DUPLICATES wanted)
  endif()
  if(NOT wanted)
    set(wanted 75-virtual 90)
  endif()
  if(older_ptx AND NOT "75" IN_LIST wanted AND NOT "75-virtual" IN_LIST wanted)
    list(PREPEND wanted 75-virtual)
  endif()
  set(${result} ${wanted} PARENT_SCOPE)
endfunction()
